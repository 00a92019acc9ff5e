"""Valid Go that the grammar trips on."""

from tiergate.languages.rewrites import SQUARE, Rewrite, as_name

REWRITES = (
    # `new` of a value, or a function that shadows `new` or `make`.
    Rewrite(rb"\b(new|make)\((?!\s*[(*]*(?:\[|<-|(?:map|chan|struct|func|interface)\b))", as_name),
    # Type parameters of a method.
    Rewrite(rb"^func *\([^()]*\) *\w+(" + SQUARE + rb")"),
    # A group of one declaration on one line.
    Rewrite(rb"\b(?:const|type|var) +(\([^;\n]+\))$", lambda group: b" " + group[1:-1] + b" "),
    # An embedded pointer to a generic type.
    Rewrite(rb"(?:^|[{;])[ \t]*(\*)[\w.]+" + SQUARE + rb"[ \t]*(?:$|[;}`/])"),
)
