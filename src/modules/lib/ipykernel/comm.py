"""Channels of custom messages to a front end."""

from comm import Comm

__all__ = ["Comm"]
