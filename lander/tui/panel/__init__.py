"""The tab of the PDP-8/I's front panel."""
