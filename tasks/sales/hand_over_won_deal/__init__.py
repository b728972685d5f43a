"""Close a signed deal and pass it to billing and delivery, if the order form is good."""
