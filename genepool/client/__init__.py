"""The Python client. A server and an embedded database are reached through the same requests."""

from genepool.client.client import Client as Client
from genepool.client.connection import GenepoolError as GenepoolError
from genepool.client.optimize import maximize as maximize
from genepool.client.optimize import minimize as minimize
from genepool.client.run import Run as Run
from genepool.client.variables import Boolean as Boolean
from genepool.client.variables import Choice as Choice
from genepool.client.variables import Integer as Integer
from genepool.client.variables import Permutation as Permutation
from genepool.client.variables import Real as Real
