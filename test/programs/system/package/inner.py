from . import sibling
from .sibling import value