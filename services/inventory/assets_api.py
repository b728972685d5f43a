"""The operations on laptops and other equipment."""

from typing import Literal

from mockcorp.kit import Condition, Conflict, Context, Invalid, Text, Values
from mockcorp.services.inventory.api import service
from mockcorp.services.inventory.models import Asset, AssetStatus, Site

IT = {"it"}
_BY_CONDITION = {"damaged": AssetStatus.IN_REPAIR, "lost": AssetStatus.LOST}


def _check_edit(ctx: Context, asset: Asset, new: Values) -> None:
    if new.get("status") == AssetStatus.ASSIGNED:
        raise Invalid("status", "cannot be set to assigned; assign the asset to someone")
    if "status" in new and asset.holder_id:
        problem = f"{asset.holder_id} holds {asset.id}; return it first, as lost if it is."
        raise Conflict(problem, "asset_assigned")
    if new.get("serial") and (twin := ctx.first(Asset, serial=new["serial"])):
        raise Conflict(f"{twin.id} already has that serial number.", "duplicate_serial")
    if (new.get("warranty_until") or asset.purchased_on) < asset.purchased_on:
        raise Invalid("warranty_until", f"must be {asset.purchased_on}, its purchase, or later")


assets = service.resource(Asset, "/assets")
assets.list(
    "List equipment. IT, Operations, HR and Finance see all of it, and others what they hold.",
    filters=[
        "holder_id", "last_holder_id", "status", "product_id", "site_id", "serial", "receipt_id",
        "purchased_on", "warranty_until",
    ],
    search=["name", "serial", "note"],
)  # fmt: skip
assets.update(
    "Change an asset: record its serial number, move it, mark it repaired, or retire it.",
    fields=["serial", "status", "site_id", "warranty_until", "note"],
    before=_check_edit,
    roles=IT,
)


@service.visible(Asset)
def own_assets(ctx: Context) -> Condition | None:
    sees_all = ctx.actor.has("it", "operations", "hr", "finance")
    return None if sees_all else Asset.holder_id == ctx.actor.id


@service.shows(Asset)
def holder_name(ctx: Context, asset: Asset) -> str | None:
    return ctx.name_of("directory.people", asset.holder_id) if asset.holder_id else None


@service.post("/assets/{asset_id}/assign", roles=IT)
def assign_asset(ctx: Context, asset_id: str, person_id: str, note: Text | None = None) -> Asset:
    """Give an available asset to a colleague, or to a hire who has yet to start.

    Args:
        person_id: Refers to directory.people.
        note: Replaces the asset's note.
    """
    asset, person = ctx.get(Asset, asset_id), ctx.lookup("directory.people", person_id)
    if asset.holder_id:
        raise Conflict(f"{asset.holder_id} holds {asset.id}; return it first.", "asset_assigned")
    if asset.status != AssetStatus.AVAILABLE:
        state = asset.status.replace("_", " ")
        raise Conflict(f"{asset.id} is {state}; choose an available asset.", "not_available")
    if person["status"] != "active":
        raise Conflict(f"{person['name']} is not active: {person['status']}.", "person_inactive")
    asset.holder_id, asset.note = person_id, note or asset.note
    with ctx.derived():
        asset.status, asset.assigned_on = AssetStatus.ASSIGNED, ctx.today
    ctx.announce("inventory.asset_assigned", asset)
    return asset


@service.post("/assets/{asset_id}/return", roles=IT)
def return_asset(
    ctx: Context,
    asset_id: str,
    condition: Literal["good", "damaged", "lost"] = "good",
    site_id: str | None = None,
    note: Text | None = None,
) -> Asset:
    """Take an asset back from its holder.

    Args:
        condition: A good one becomes available, and a damaged one goes for repair.
        site_id: Where it was handed in. Defaults to where it was issued.
        note: Replaces the asset's note.
    """
    asset = ctx.get(Asset, asset_id)
    if not asset.holder_id:
        raise Conflict(f"Nobody holds {asset.id}.", "not_assigned")
    if site_id is not None:
        asset.site_id = ctx.get(Site, site_id).id
    holder_id, asset.holder_id, asset.note = asset.holder_id, None, note or asset.note
    # Writing it off or sending it for repair is the caller's choice, and so is graded.
    asset.status = _BY_CONDITION.get(condition, asset.status)
    with ctx.derived():
        asset.last_holder_id, asset.assigned_on = holder_id, None
        asset.status = _BY_CONDITION.get(condition, AssetStatus.AVAILABLE)
    ctx.announce("inventory.asset_returned", asset)
    return asset
