import pytest

from profiles.skills.detect import MOST_PER_COMMIT, detect_skills
from profiles.skills.vocabulary import load_vocabulary
from profiles.work.units import Kind


def changed(path, *lines):
    return path, "\n".join([f"--- a/{path}", f"+++ b/{path}", "@@ -1 +1 @@", *lines, ""]).encode()


def skills(*files, subject="Work", kind=Kind.FEATURE):
    return detect_skills(load_vocabulary(), subject, kind, files)


@pytest.mark.parametrize(
    ("path", "line", "skill"),
    [
        ("a.py", "    import torch.nn as nn", "PyTorch"),
        ("a.py", "from google.cloud import bigquery", "BigQuery"),
        ("a.py", "import redis\r", "Redis"),
        ("a.py", "x = torch.zeros(3)", "PyTorch"),
        ("a.ipynb", '    "import pandas as pd\\n",', "pandas"),
        ("a.tsx", '} from "react";', "React"),
        ("a.js", "const app = require('express')", "Express"),
        ("a.go", '\tpg "github.com/jackc/pgx/v5"', "PostgreSQL"),
        ("a.rs", "use tokio::net::TcpListener;", "Tokio"),
        ("A.java", "import org.apache.spark.sql.Row;", "Apache Spark"),
        ("A.kt", "import androidx.compose.ui.Modifier", "Jetpack Compose"),
        ("a.cc", "#include <openssl/ssl.h>", "OpenSSL"),
        ("A.cs", "using Microsoft.EntityFrameworkCore;", "Entity Framework"),
        ("a.rb", "require 'sidekiq/api'", "Sidekiq"),
        ("A.swift", "import SwiftUI", "SwiftUI"),
        ("a.dart", "import 'package:flutter/material.dart';", "Flutter"),
        ("a.php", "use Illuminate\\Support\\Str;", "Laravel"),
        ("requirements.txt", "scikit-learn>=1", "scikit-learn"),
        ("pyproject.toml", '    "django",', "Django"),
        ("package.json", '    "next": "^15.0.0",', "Next.js"),
        ("go.mod", "\tgorm.io/gorm v1.25.0", "GORM"),
        ("Cargo.toml", 'axum = "0.8"', "Axum"),
        ("build.gradle", "  implementation 'io.netty:netty-all:4.1'", "Netty"),
        ("Gemfile", "gem 'rails'", "Ruby on Rails"),
        ("infra/main.tf", "x = 1", "Terraform"),
        ("src/RateLimiter.java", "int x;", "Rate limiting"),
    ],
)
def test_an_added_line_shows_a_skill_and_a_deleted_one_does_not(path, line, skill):
    assert skill in skills(changed(path, "+" + line))
    assert skills(changed(path, "-" + line)) == {}


@pytest.mark.parametrize(
    "file",
    [
        changed("a.py", "-import torch", "+import torch"),
        changed("a.py", "+from ray to plane, as in", "+import flask before this", "+# torch.zeros is slow"),
        changed("a.py", "+from .redis import x", "+y = snp.value"),
        changed("a.ts", '+import x from "./react"', '+export const name = "express"'),
        changed("a.go", '+\treturn "sync"'),
        changed("go.mod", "+\tgorm.io/gorm v1.25.0 // indirect"),
        changed("package.json", '-  "react": "^18.0.0",', '+  "react": "^19.0.0",'),
        changed("requirements.txt", "+torch", "+flask", "+redis", "+numpy", "+pandas"),
        changed("docs/kubernetes.md", "+import torch"),
        changed("src/transformer/kernel.js", "+next();"),
    ],
)
def test_look_alikes_in_files_show_nothing(file):
    assert skills(file) == {}


@pytest.mark.parametrize(
    "subject",
    [
        "React to the next spark of interest",
        "Express the kernel of a map",
        "Add a transformer and an optimizer for the tokenizer",
        "Take the helm in spring",
        "Intersect a Ray with a plane",
        "Support LoRa radios",
        "Remove Redis",
    ],
)
def test_ordinary_words_show_nothing(subject):
    assert skills(changed("src/a.js", "+x()"), subject=subject) == {}


def test_a_doubtful_word_counts_beside_evidence_from_its_area():
    assert skills(changed("a.py", "+import torch"), subject="Add LoRA") == {"LoRA": 1, "PyTorch": 2}


def test_the_longest_phrase_wins():
    assert skills(subject="Add second quantization") == {"Physics": 1}


def test_evidence_adds_up_to_three():
    assert skills(changed("redis_pool.py", "+x = 1")) == {"Redis": 1}
    assert skills(changed("redis_pool.py", "+import redis"), subject="Pool Redis") == {"Redis": 3}


def test_upkeep_shows_its_practice_but_not_what_it_names():
    file = changed("kafka/a.py", "+x = 1")
    assert skills(file, subject="Link to Heroku", kind=Kind.DOCS) == {"Documentation": 2}
    assert skills(changed("a.py", "+import torch"), kind=Kind.STYLE) == {}


def test_a_file_touched_in_passing_shows_nothing():
    assert skills(changed("redis/a.py", *["+x = 1"] * 20), changed("kafka/a.py", "+x = 1")) == {"Redis": 1}


def test_a_sweep_shows_only_what_many_of_its_files_share():
    libraries = ["torch", "flask", "redis", "numpy", "pandas", "jax", "scipy", "celery", "django", "boto3", "dask"]
    files = [changed(f"m{n}.py", f"+import {libraries[n % 11]}", "+import pydantic") for n in range(300)]
    assert skills(*files) == {"Pydantic": 2}
    assert len(skills(changed("a.py", *(f"+import {name}" for name in libraries)))) == MOST_PER_COMMIT
