"""Practice servers. A host is the rules and words of one; `serving` gives it clients."""
