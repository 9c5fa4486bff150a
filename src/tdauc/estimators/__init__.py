"""The public functions, written once for both engines: validate, call the engine, wrap the result."""

from tdauc.engines import Engine


class OnEngine:
    """Estimators are methods so that each can be bound to either engine."""

    def __init__(self, engine: Engine) -> None:
        self.engine = engine
