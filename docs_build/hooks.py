"""Where MkDocs calls this package."""

import sys
from pathlib import Path

from mkdocs.structure.files import File

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from docs_build import pages, vendor


def on_files(files, config):
    for path, content in vendor.served_files():
        files.append(File.generated(config, path, content=content))
    return files


def on_page_markdown(markdown, page, **_):
    return pages.render(markdown, page.file.src_uri)
