"""Building the site and serving it. This runs on the user's computer, and never in the browser."""
