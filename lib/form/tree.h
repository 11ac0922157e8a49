// A form as a tree of brackets. Everything lives in the arena it was parsed into.
#pragma once

#include "base/arena.h"

typedef enum {
    PREFIX_STYLE, // ( and ( river $0 ) ( loc $0 texas ) ): lambda calculus, Overnight
    CALL_STYLE,   // answer(river(loc_2(texas))): FunQL, Prolog
    SQL_STYLE,
} Style;

#define SQL_STATEMENTS "select|with|insert|update|delete"
#define SQL_SET_OPERATORS "union|intersect|except"

// What ends a condition or a list of tables.
#define SQL_BOUNDARIES                                                                             \
    ",|;|select|from|where|having|on|group|order|limit|offset|union|intersect|except|join|inner|"  \
    "left|right|full|cross|natural|case|when|then|else|end|set|window|as"

typedef struct Node {
    const char *text; // a leaf's token, or a list's opening bracket
    bool is_list;
    struct Node *first, *next;
} Node;

typedef struct {
    Node root; // a list without brackets
    Style style;
    Arena *arena;
} Tree;

// Takes any text: closes brackets that are left open, and drops those that close nothing.
// SQL's quoted names are masked; see sql_names.h.
Tree tree_parse(Arena *arena, const char *form);

// The same text for all forms that differ only in the order of the arguments of `and` and `or`.
[[gnu::returns_nonnull]] const char *tree_canonical(const Tree *tree);

// Names variables and SQL aliases by where they are bound, as `$` and a position.
void tree_rename_variables(Tree *tree);

// True for a leaf that is one of "a|b|c" in any letter case. The node may be null.
bool is_leaf_among(const Node *node, const char *choices);
