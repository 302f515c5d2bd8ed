"""The PDP-8/I of 1968: processor, devices, front panel and paper tape. It knows no FOCAL."""
