"""Where a person does a task in the browser, with what an agent would have and no more."""
