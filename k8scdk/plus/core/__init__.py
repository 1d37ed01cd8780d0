"""What every area builds on: the base construct, protocols, selectors, units and the check of arguments."""
