from tdauc.files import reading
from tdauc.files.numerals import MISSING, Notation
from tdauc.files.opening import TableFile, open_table


def read_table(source, numbers=(), labels=(), *, may_be_empty=(), sparse=(), **options):
    """Opens a file and reads it, with the options of both steps and of the notation side by side."""
    opening = {name: options.pop(name, None) for name in ("sheet", "encoding")}
    mark, exact = options.pop("decimal", None), options.pop("exact", False)
    times = [options.pop(name, None) for name in ("unit", "date_format")]
    notation = Notation(mark, mark is not None, exact, MISSING | set(options.pop("missing", ())), *times)
    file = source if isinstance(source, TableFile) else open_table(source, **opening)
    options["states"] = [*options.get("states", ()), *may_be_empty]
    spared = [*sparse, *may_be_empty]
    return reading.read_table(
        file, notation, numbers=[*numbers, *sparse], labels=labels, sparse=spared, **options
    )
