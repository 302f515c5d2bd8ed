"""The APF Mathemagician: a TMS1100, twenty keys, and a row of red LEDs."""
