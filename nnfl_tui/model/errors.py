"""The one error that bad input raises, in every layer."""


class InputError(ValueError):
    """Input that cannot be used. The message gives the place, the cause and the remedy."""
