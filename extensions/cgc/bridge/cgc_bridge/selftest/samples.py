"""A small repository and its graph, in languages whose parsers start within milliseconds."""

from typing import NamedTuple


class Sample(NamedTuple):
    extension: str
    files: dict[str, str]
    graph: str
    """One edge a line. A node is `label:name:line`, and an edge that has a line of its own ends in `at line`."""

    @property
    def sources(self) -> list[str]:
        return [path for path in self.files if path.endswith(self.extension)]

    @property
    def edges(self) -> list[str]:
        return [line.strip() for line in self.graph.strip().splitlines()]


# It has the form of an AWS key, and is put together here so that no scanner takes it for one.
SECRET = '"AKIA' + "X" * 16 + '"'
SOURCE_OF_TAX = "def tax(amount):\n    return amount / 5"

_PRICE_PY = f"""\
KEY = {SECRET}
def logged(function):
    return function
{SOURCE_OF_TAX}
"""

_CART_PY = """\
from shop.price import logged, tax
class Priced(Exception):
    pass
class Cart(Priced):
    @logged
    def total(self):
        tax(1)
        return tax(1)
"""

_POM_XML = """\
<project>
  <groupId>shop</groupId><artifactId>orders</artifactId>
  <dependencies><dependency><groupId>org.junit</groupId><artifactId>junit</artifactId></dependency></dependencies>
</project>
"""

PYTHON = Sample(
    ".py",
    {"shop/price.py": _PRICE_PY, "shop/cart.py": _CART_PY, "pom.xml": _POM_XML},
    """
    Repository:fixture CONTAINS File:pom.xml
    Repository:fixture CONTAINS Directory:shop
    Directory:shop CONTAINS File:price.py
    Directory:shop CONTAINS File:cart.py
    File:price.py CONTAINS Function:<module>:1
    File:price.py CONTAINS Variable:KEY:1
    File:price.py CONTAINS Function:logged:2
    File:price.py CONTAINS Function:tax:4
    File:cart.py CONTAINS Function:<module>:1
    File:cart.py CONTAINS Class:Priced:2
    File:cart.py CONTAINS Class:Cart:4
    File:cart.py CONTAINS Function:total:6
    File:cart.py IMPORTS Module:shop.price at 1
    Class:Priced:2 INHERITS ExternalClass:Exception
    Class:Cart:4 INHERITS Class:Priced:2
    Class:Cart:4 CONTAINS Function:total:6
    Function:logged:2 HAS_PARAMETER Parameter:function
    Function:tax:4 HAS_PARAMETER Parameter:amount
    Function:total:6 HAS_PARAMETER Parameter:self
    Function:total:6 DECORATED_BY Function:logged:2 at 6
    Function:total:6 CALLS Function:tax:4 at 7
    Function:total:6 CALLS Function:tax:4 at 8
    MavenModule:orders USES_LIBRARY ExternalLibrary:junit
    """,
)

_JAVASCRIPT = Sample(
    ".js",
    {
        "text.js": "export function shout() {}\n",
        "view.js": 'import { shout } from "./text.js";\nfunction render() { shout(); }\nrender();\n',
    },
    """
    Repository:fixture CONTAINS File:text.js
    Repository:fixture CONTAINS File:view.js
    File:text.js CONTAINS Function:shout:1
    File:view.js CONTAINS Function:render:2
    File:view.js IMPORTS Module:./text.js at 1
    File:view.js CALLS Function:render:2 at 3
    Function:render:2 CALLS Function:shout:1 at 2
    """,
)

_GO = Sample(
    ".go",
    {"store.go": "package store\ntype Saver interface { Save() }\ntype Disk struct{}\nfunc (d Disk) Save() {}\n"},
    """
    Repository:fixture CONTAINS File:store.go
    File:store.go CONTAINS Interface:Saver:2
    File:store.go CONTAINS Struct:Disk:3
    File:store.go CONTAINS Function:Save:4
    Struct:Disk:3 CONTAINS Function:Save:4
    Struct:Disk:3 IMPLEMENTS Interface:Saver:2
    """,
)

_JAVA = Sample(
    ".java",
    {
        "Item.java": "class Item {\n  int price() { return 1; }\n}\n",
        "Order.java": "class Order extends Item {\n  int sum() { return price(); }\n}\n",
    },
    """
    Repository:fixture CONTAINS File:Item.java
    Repository:fixture CONTAINS File:Order.java
    File:Item.java CONTAINS Class:Item:1
    File:Item.java CONTAINS Function:price:2
    File:Order.java CONTAINS Class:Order:1
    File:Order.java CONTAINS Function:sum:2
    Class:Item:1 CONTAINS Function:price:2
    Class:Order:1 CONTAINS Function:sum:2
    Class:Order:1 INHERITS Class:Item:1
    Function:sum:2 CALLS Function:price:2 at 2
    """,
)

OTHER_LANGUAGES = [_JAVASCRIPT, _GO, _JAVA]
