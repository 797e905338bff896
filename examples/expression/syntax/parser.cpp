#include <optional>
#include <span>
#include <utility>

#include <expression/syntax/literals.hpp>
#include <expression/syntax/parser.hpp>
#include <vmkit/support/formatted.hpp>
#include <vmkit/support/function_ref.hpp>

namespace expr {

namespace {

using vmkit::formatted;

struct spelling {
    std::string_view symbol;
    std::string_view word;
    binary meaning;
};

constexpr spelling relations[] = {
    {"==", "eq", binary::equal},      {"!=", "ne", binary::unequal},    {"<", "lt", binary::less},
    {"<=", "le", binary::at_most},    {">", "gt", binary::greater},     {">=", "ge", binary::at_least},
    {"", "matches", binary::matches}, {"", "between", binary::between}, {"", "instanceof", binary::instance_of}};
constexpr spelling sums[] = {{"+", "", binary::add}, {"-", "", binary::subtract}};
constexpr spelling products[] = {
    {"*", "", binary::multiply}, {"/", "div", binary::divide}, {"%", "mod", binary::remainder}};

constexpr std::pair<std::string_view, scan> scans[] = {
    {"?[", scan::select_all}, {"^[", scan::select_first}, {"$[", scan::select_last}, {"![", scan::project}};

constexpr std::pair<std::string_view, std::string_view> left_out[] = {{"=", "assignment"},
                                                                      {"++", "increment"},
                                                                      {"--", "decrement"},
                                                                      {"@", "a bean reference"},
                                                                      {"&", "a bean reference"}};

/// The most that the JVM allows an array.
constexpr unsigned max_dimensions = 255;

using phrase_list = std::vector<phrase>;

template <class... Parts>
phrase phrase_of(form::any what, Parts... parts) {
    phrase_list list;
    (list.push_back(std::move(parts)), ...);
    return phrase{std::move(what), std::move(list)};
}

phrase string_phrase(std::string_view text) { return phrase{form::literal{std::string{text}}}; }

/// Recursive descent, with one function for each level of precedence, the loosest first.
class parser {
public:
    parser(const lexer& source, const permissions& allowed) : lexer_{source}, allowed_{allowed} {}

    phrase whole_expression() {
        next_ = lexer_.token_at(0);
        phrase tree = conditional();
        if (next_.kind != token::sort::end) expected("an operator or the end");
        return tree;
    }

    phrase whole_template() {
        const std::string_view source = lexer_.source();
        phrase_list parts;
        for (std::size_t offset = 0; offset < source.size();) {
            const std::size_t opening = std::min(source.find("#{", offset), source.size());
            if (opening > offset) parts.push_back(string_phrase(source.substr(offset, opening - offset)));
            if (opening == source.size()) break;
            next_ = lexer_.token_at(opening + 2);
            parts.push_back(conditional());
            if (!next_.is("}")) expected("'}'");
            offset = next_.offset + 1;
        }
        if (parts.empty()) return string_phrase("");
        return parts.size() == 1 ? std::move(parts.front()) : phrase{form::text{}, std::move(parts)};
    }

private:
    /// What a name with no dot before it belongs to. It is known from the place in the source alone.
    struct scope {
        /// Inside a selection or projection, whose element the arguments of calls see.
        bool has_element = false;
        /// Not so inside an index, which sees the root.
        bool this_is_element = false;
    };

    phrase conditional() {
        return nested([this] {
            phrase first = disjunction();
            if (accept("?:")) return phrase_of(form::elvis{}, std::move(first), conditional());
            if (!accept("?")) return first;
            phrase if_true = conditional();
            expect(":");
            return phrase_of(form::choice{}, std::move(first), std::move(if_true), conditional());
        });
    }

    phrase disjunction() {
        phrase left = conjunction();
        while (accept("||") || accept("or"))
            left = shallow(phrase_of(form::disjunction{}, std::move(left), conjunction()));
        return left;
    }

    phrase conjunction() {
        phrase left = relation();
        while (accept("&&") || accept("and"))
            left = shallow(phrase_of(form::conjunction{}, std::move(left), relation()));
        return left;
    }

    phrase relation() {
        phrase left = sum();
        const std::optional<binary> found = accept_one_of(relations);
        return found ? phrase_of(*found, std::move(left), sum()) : std::move(left);
    }

    phrase sum() { return chain(sums, &parser::product); }
    phrase product() { return chain(products, &parser::power); }

    phrase chain(std::span<const spelling> operators, phrase (parser::*tighter)()) {
        phrase left = (this->*tighter)();
        while (const std::optional<binary> found = accept_one_of(operators)) {
            left = shallow(phrase_of(*found, std::move(left), (this->*tighter)()));
        }
        return left;
    }

    phrase power() {
        phrase base = prefixed();
        return accept("^") ? phrase_of(binary::power, std::move(base), prefixed()) : std::move(base);
    }

    phrase prefixed() {
        const auto operand = [this] { return nested([this] { return prefixed(); }); };
        if (accept("!") || accept("not")) return phrase_of(unary::not_, operand());
        if (accept("-")) return phrase_of(unary::minus, operand());
        if (accept("+")) return phrase_of(unary::plus, operand());
        phrase target = primary();
        while (next_.is(".") || next_.is("?.") || next_.is("[")) target = shallow(step(std::move(target)));
        return target;
    }

    phrase step(phrase target) {
        if (accept("[")) return index(std::move(target));
        return member(std::move(target), take().is("?.") ? navigation::safe : navigation::plain);
    }

    phrase index(phrase target) {
        const token first = next_;
        const bool is_bare = first.kind == token::sort::name && !literal_of(first, lexer_) && following().is("]");
        const scope outer = std::exchange(scope_, {scope_.has_element, false});
        phrase key = conditional();
        scope_ = outer;
        expect("]");
        if (!is_bare) return phrase_of(form::index{}, std::move(target), std::move(key));
        return phrase_of(form::index{}, std::move(target), std::move(key), string_phrase(first.text));
    }

    phrase member(phrase target, navigation how) {
        if (const std::optional<scan> kind = scan_ahead()) {
            take();
            const scope outer = std::exchange(scope_, {true, true});
            phrase body = conditional();
            scope_ = outer;
            expect("]");
            return phrase_of(form::scanning{*kind, how}, std::move(target), std::move(body));
        }
        std::string member_name = name();
        if (!accept("(")) return phrase_of(form::property{std::move(member_name), how}, std::move(target));
        const scope outer = std::exchange(scope_, {scope_.has_element, scope_.has_element});
        phrase_list arguments = list_until(")");
        scope_ = outer;
        arguments.insert(arguments.begin(), std::move(target));
        return phrase{form::call{std::move(member_name), how}, std::move(arguments)};
    }

    phrase primary() {
        if (std::optional<form::literal> constant = literal_of(next_, lexer_)) {
            take();
            return phrase{std::move(*constant)};
        }
        if (accept("(")) {
            phrase inner = conditional();
            expect(")");
            return inner;
        }
        if (accept("{")) return phrase{form::list{}, list_until("}")};
        if (accept("#")) return variable();
        if (accept("[")) return index(this_object());
        if (next_.text == "T" && following().is("(")) return type_reference();
        if (next_.is("new") && following().kind == token::sort::name) return construction();
        if (next_.kind != token::sort::name && !scan_ahead()) expected("a value");
        return member(this_object(), navigation::plain);
    }

    phrase variable() {
        const std::size_t start = next_.offset;
        const std::string variable_name = name();
        if (accept("(")) return phrase{form::function{variable_name, start}, list_until(")")};
        if (variable_name == "this") return this_object();
        return variable_name == "root" ? phrase{form::root{}} : phrase{form::variable{variable_name}};
    }

    phrase type_reference() {
        if (!allowed_.types) fail("T() is refused: the host has not allowed types");
        take();
        expect("(");
        std::string type_name = qualified_name();
        for (unsigned dimensions = 1; accept("["); ++dimensions) {
            if (dimensions > max_dimensions) fail(formatted("an array has at most {} dimensions", max_dimensions));
            expect("]");
            type_name += "[]";
        }
        expect(")");
        return phrase{form::type_reference{std::move(type_name)}};
    }

    phrase construction() {
        if (!allowed_.construction) fail("new is refused: the host has not allowed construction");
        take();
        std::string type_name = qualified_name();
        if (next_.is("[")) fail("array construction is not supported");
        expect("(");
        return phrase{form::construction{std::move(type_name)}, list_until(")")};
    }

    phrase_list list_until(std::string_view closing) {
        phrase_list items;
        if (accept(closing)) return items;
        do {
            if (!next_.is(":")) items.push_back(conditional());
            if (next_.is(":")) closing == "}" ? fail("an inline map is not supported") : expected("',' or ')'");
        } while (accept(","));
        expect(closing);
        return items;
    }

    phrase this_object() const { return scope_.this_is_element ? phrase{form::element{}} : phrase{form::root{}}; }

    std::string name() {
        if (next_.kind != token::sort::name) expected("a name");
        return std::string{take().text};
    }

    std::string qualified_name() {
        std::string joined = name();
        while (accept(".")) joined.append(".").append(name());
        return joined;
    }

    /// Every recursion of the parser goes through here.
    phrase nested(vmkit::function_ref<phrase()> parse) {
        if (++depth_ > max_depth) too_deep();
        phrase parsed = shallow(parse());
        --depth_;
        return parsed;
    }

    /// Chains deepen the tree with no recursion here, but evaluating them recurses.
    phrase shallow(phrase tree) const {
        if (tree.height > max_depth) too_deep();
        return tree;
    }

    std::optional<scan> scan_ahead() const {
        for (const auto& [symbol, kind] : scans) {
            if (next_.is(symbol)) return kind;
        }
        return std::nullopt;
    }

    std::optional<binary> accept_one_of(std::span<const spelling> operators) {
        for (const spelling& each : operators) {
            if (accept(each.symbol) || accept(each.word)) return each.meaning;
        }
        return std::nullopt;
    }

    token following() const { return lexer_.token_at(next_.offset + next_.text.size()); }
    token take() { return std::exchange(next_, following()); }

    bool accept(std::string_view spelt) {
        const bool found = next_.is(spelt);
        if (found) take();
        return found;
    }

    void expect(std::string_view symbol) {
        if (!accept(symbol)) expected(formatted("'{}'", symbol));
    }

    [[noreturn]] void expected(std::string_view wanted) const {
        for (const auto& [symbol, feature] : left_out) {
            if (next_.is(symbol)) fail(formatted("{} is not supported", feature));
        }
        if (next_.kind == token::sort::end) fail(formatted("expected {} but found the end", wanted));
        fail(formatted("expected {} but found '{}'", wanted, next_.text));
    }

    [[noreturn]] void too_deep() const { fail(formatted("the expression is more than {} levels deep", max_depth)); }
    [[noreturn]] void fail(const std::string& problem) const { lexer_.fail(problem, next_.offset); }

    const lexer& lexer_;
    const permissions allowed_;
    token next_;
    scope scope_;
    unsigned depth_ = 0;
};

}  // namespace

phrase parse_expression(const lexer& source, const permissions& allowed) {
    return parser{source, allowed}.whole_expression();
}

phrase parse_template(const lexer& source, const permissions& allowed) {
    return parser{source, allowed}.whole_template();
}

}  // namespace expr
