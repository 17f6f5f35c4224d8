import contextlib
import re
from pathlib import Path

import pandas as pd

from test_shipped_models import run_steps

PAGE = Path(__file__).parent.parent / "docs" / "python.md"


def test_the_manuals_script_gives_the_tools_links(distal, example):
    _, expected = run_steps(distal, example, "regulation", "--expression", example / "expression.tsv")
    names = {}
    with contextlib.chdir(example):
        exec(re.search(r"```python\n(.*?)```", PAGE.read_text(), re.DOTALL)[1], names)
    columns = ["element_id", "gene_id", "tss", "score"]
    pd.testing.assert_frame_equal(names["found"][columns], expected[columns])
