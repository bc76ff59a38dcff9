"""The register of each problem's schemas."""

from schemas.problems import expression, flib

SCHEMAS = {"flib": flib.SCHEMAS, "expression": expression.SCHEMAS}

PROBLEM_SCHEMAS = {name: schemas.problem for name, schemas in SCHEMAS.items()}
SOLUTION_SCHEMAS = {name: schemas.solution for name, schemas in SCHEMAS.items()}
ANALYSIS_SCHEMAS = {name: schemas.analysis for name, schemas in SCHEMAS.items()}
