"""The full screen. Its widgets only draw, and pass on what the user does."""
