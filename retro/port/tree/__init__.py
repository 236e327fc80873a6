"""The program as every stage sees it. Nodes compare by identity, so that analyses can key on them."""

from retro.port.tree.expression_nodes import *
from retro.port.tree.named import *
from retro.port.tree.statement_nodes import *
from retro.port.tree.walking import *
