import pytest

from profiles.imports.glued_lists import split_glued, without_repeats


@pytest.mark.parametrize(
    "listed",
    [
        "C, C++, CMake, CUDA, Go, JSON, Jupyter Notebook, Shell",
        "C#, CSS, HTML, Java, JavaScript, Objective-C, R, TypeScript, reStructuredText",
        "API Design, AWS, CI/CD, GitHub Actions, GraphQL, Node.js, PostgreSQL, gRPC, iOS Development",
        "Widget Extension for PyTorch (WEX), PyTorch, Scalability, Zephyr RTOS, database management",
        "Python, data analysis, data preprocessing, logging, multiprocessing, technical writing",
        "Frobnicator, Implementation, Instrumentation, PyFrob",
    ],
)
def test_a_run_together_list_is_split_into_its_items(listed):
    items = listed.split(", ")
    assert split_glued("".join(items), prose="") == items


def test_an_unknown_name_stays_whole_when_the_prose_uses_it():
    assert split_glued("FrobMasterPython", prose="Sped up FrobMaster.") == ["FrobMaster", "Python"]


def test_repeats_by_case_or_synonym_collapse():
    items = ["machine learning", "Python", "Machine Learning", "Python Programming", "Kubernetes", "k8s"]
    assert without_repeats(items) == ("Machine Learning", "Python", "Kubernetes")
