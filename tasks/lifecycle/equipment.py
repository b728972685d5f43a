"""Laptops, for the fixtures of this family."""

from typing import Any

from mockcorp.fixtures.inventory import AssetFactory
from mockcorp.services.directory.models import Person
from mockcorp.services.inventory.models import Asset, Product, Site, SiteKind
from mockcorp.staging import Stage

OBSOLETE = "Aster 13 laptop"


def model_for(person: Person) -> str:
    return (
        "Aster 16 Pro laptop"
        if person.department in ("Engineering", "Product")
        else "Aster 14 laptop"
    )


def laptop(stage: Stage, person: Person, model: str | None = None, **fields: Any) -> Asset:
    """One in that person's office, by default of the model that they are due."""
    site = stage.all(Site, office=person.office, kind=SiteKind.STORE)[0]
    product = stage.one(Product, name=model or model_for(person))
    return AssetFactory.create(product_id=product.id, site_id=site.id, **fields)
