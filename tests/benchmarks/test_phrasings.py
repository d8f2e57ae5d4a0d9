from benchmarks.phrasings import score


def test_a_row_that_the_reader_was_trained_on_is_not_scored(tmp_path):
    table = tmp_path / "new.tsv"
    rows = ("Who is {person}?\tprofile\t{person}", "so then, who exactly is {person}\tprofile\t{person}")
    table.write_text("\n".join(("text\tintent\tperson\trepo\ttopic\tperiod", *rows)))
    assert score(table).endswith("of 1 new phrasings understood; 1 are training data")
