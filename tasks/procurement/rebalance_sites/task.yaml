format: 1
family: procurement
summary: Share a scarce delivery among the stores once it has been checked, on figures that change meanwhile.
services: [inventory, chat, wiki, directory]
traits: [moving, cross_system]
split: dev
actor: "{planner.id}"
requester: "{manager.id}"
prompts:
  - >-
    {order.id} is being unloaded at {store.name}, and the other stores are crying out for the parts
    on it. {keeper.name} will book it in and message you in chat. Once the delivery has been fully
    checked, which should be within two hours, make the transfers for those parts by our rules for
    restocking stores. Transfers are final, so not before. No new orders, please.
  - >-
    Please restock the other stores from {store.name} with the parts that are arriving today on
    {order.id}, as the wiki says to. There may not be enough to go round. {keeper.name} is doing the
    receiving and will keep you posted by direct message over the next hour or two; move nothing
    until they have finished with it, and do not order more.
