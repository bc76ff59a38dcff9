"""The least that a service can do and still keep a promise: commit one row, durably."""

import os
import sqlite3

from flask import Flask, request

app = Flask(__name__)
db = sqlite3.connect(os.environ["GENEPOOL_DB"], isolation_level=None, check_same_thread=False)
db.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; CREATE TABLE posts (body)")


@app.get("/healthz")
def alive():
    return {}


@app.post("/v1/runs")
def store():
    return {"id": db.execute("INSERT INTO posts VALUES (?)", [request.get_data()]).lastrowid}, 201
