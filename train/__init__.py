"""Training scripts for the reader and the judge. Users and builds do not need them."""
