"""The name under which older notebooks import comms."""
