"""The classes that magics return."""
