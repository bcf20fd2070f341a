"""Words in any script, and vectors from them."""

from collections import Counter

import numpy as np
import pytest
from sklearn.feature_extraction.text import TfidfVectorizer

from arbormark.features.terms import Vocabulary, count_grams, count_terms
from arbormark.features.text import text_of, words_in
from arbormark.tree import Item


def text(url, title="", **fields):
    return text_of(Item(id=1, parent=0, url=url, title=title, **fields), {})


@pytest.mark.parametrize(
    ("written", "words"),
    [
        ("C++ and C# in 2027", ["c++", "and", "c#", "in", "2027"]),
        ("StackOverflow", ["stackoverflow", "stack", "overflow"]),
        ("Cafe\u0301 Ｍünchen", ["café", "münchen"]),
        ("Привет, МИР", ["привет", "мир"]),
        ("हिन्दी समाचार", ["हिन्दी", "समाचार"]),
        ("Git客户端 书", ["git", "客户", "户端", "书"]),
        ("— … !", []),
    ],
)
def test_words(written, words):
    assert words_in(written) == words


def test_an_address_gives_words_and_sites():
    read = text("https://user@www.news.bbc.co.uk/sport/ice%20hockey/9f3a77c1.html?q=puck")
    assert read.address == "news bbc co uk sport ice hockey puck"
    assert read.sites == (
        "bbc.co.uk",
        "news.bbc.co.uk",
        "news.bbc.co.uk/sport",
        "news.bbc.co.uk/sport/ice hockey",
    )


def test_a_numeric_host_stays_whole():
    assert text("http://192.168.1.5:8080/").sites == ("192.168.1.5:8080",)


def test_a_file_does_not_tell_where_it_lies():
    read = text("file:///home/me/Taxes/tax_return.PDF", "tax_return.PDF")
    assert read[:3] == ("tax return", "", ("*.pdf",))


@pytest.mark.parametrize(
    "url", ["javascript:alert(1)", "", "http://[", "not an address", "data:," + "x" * 10**6], ids=range(5)
)
def test_odd_addresses_give_no_words(url):
    assert text(url, "Title").address == ""


def test_vectors_are_tf_idf():
    texts = ["red red green", "green blue", "blue red", "green"]
    counts = count_terms(map(str.split, texts))
    vocabulary = Vocabulary.of(counts)
    reference = TfidfVectorizer(sublinear_tf=True, use_idf=False, norm=None, vocabulary=vocabulary.columns)
    expected = reference.fit_transform(texts).toarray() * np.log(5 / np.array([3, 2, 2]))
    expected /= np.linalg.norm(expected, axis=1, keepdims=True)
    assert vocabulary.vectors(counts).toarray() == pytest.approx(expected, abs=1e-6)


@pytest.mark.parametrize("lengths", [(2, 3, 4), (4,)])
def test_n_grams_are_counted_as_by_hand(lengths):
    texts = [["banana", "band"], ["ban"], [], ["客户"]]
    by_hand = [
        Counter(
            f" {word} "[at : at + n] for word in words for n in lengths for at in range(len(word) + 3 - n)
        )
        for words in texts
    ]
    matrix = count_grams(count_terms(texts), lengths).matrix
    assert (matrix @ matrix.T).toarray().tolist() == [
        [sum(a[g] * b[g] for g in a) for b in by_hand] for a in by_hand
    ]
