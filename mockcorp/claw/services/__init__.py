"""The eight services that the benchmark's tasks use."""

from mockcorp.claw.services import calendar, crm, finance, gmail, helpdesk, notes, todo, web

SERVICES = {
    module.service.name: module.service
    for module in (gmail, calendar, todo, finance, notes, helpdesk, crm, web)
}
