"""The shell, its magics and its display classes."""
