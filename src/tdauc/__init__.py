from tdauc.estimand.errors import InputError, UndefinedError

__all__ = ["InputError", "UndefinedError"]
