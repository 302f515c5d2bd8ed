"""The terminal app. Its widgets only draw, and pass on what the user does."""
