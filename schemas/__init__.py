"""marshmallow schemas: the shape of every request and answer, and the source of openapi.yaml."""
