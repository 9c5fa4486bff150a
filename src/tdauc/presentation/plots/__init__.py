"""Pictures. Each draws on `ax`, or on a new figure, and returns the axes.

Drawing again on the same axes adds a model in the next colour, line style and marker.
"""

from importlib.util import find_spec

from tdauc.messages import Message

if find_spec("matplotlib") is None:
    raise ModuleNotFoundError(Message("no-matplotlib"), name="matplotlib")
