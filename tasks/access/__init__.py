"""Who may use what: accounts, grants, shares and keys."""
