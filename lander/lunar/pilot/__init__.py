"""The search for the best landing, and the advice that is made from it."""
