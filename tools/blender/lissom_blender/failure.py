"""How a bake or an export ends when it cannot go on."""


class Failure(Exception):
    """One line that tells the user what is wrong."""
