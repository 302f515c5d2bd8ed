"""The page in Chromium. This is a package so that the browser is closed when its tests end."""
