#include <charconv>
#include <optional>
#include <span>
#include <utility>

#include <expression/library.hpp>
#include <expression/nodes/nodes.hpp>
#include <expression/syntax/lexer.hpp>
#include <expression/syntax/parser.hpp>

namespace expr {

namespace {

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

/// Recursive descent, with one function for each level of precedence, the loosest first.
class parser {
public:
    parser(std::string_view source, const library& java, const function_table& functions)
        : lexer_{source}, java_{java}, functions_{functions} {
        java.vm().to_java(source);  // Refuses what is not UTF-8, by its offset in the whole.
    }

    node_ptr whole_expression() {
        next_ = lexer_.token_at(0);
        node_ptr tree = conditional();
        if (next_.kind != token::sort::end) expected("an operator or the end");
        return tree;
    }

    node_ptr whole_template() {
        const std::string_view source = lexer_.source();
        node_list parts;
        for (std::size_t offset = 0; offset < source.size();) {
            const std::size_t opening = std::min(source.find("#{", offset), source.size());
            if (opening > offset) parts.push_back(make_literal(java_.string(source.substr(offset, opening - offset))));
            if (opening == source.size()) break;
            next_ = lexer_.token_at(opening + 2);
            parts.push_back(conditional());
            if (!next_.is("}")) expected("'}'");
            offset = next_.offset + 1;
        }
        if (parts.empty()) return make_literal(java_.string(""));
        return parts.size() == 1 ? std::move(parts.front()) : make_template(parts);
    }

private:
    /// What a name with no dot before it belongs to. It is known from the place in the source alone.
    struct scope {
        /// Inside a selection or projection, whose element the arguments of calls see.
        bool has_element = false;
        /// Not so inside an index, which sees the root.
        bool this_is_element = false;
    };

    node_ptr conditional() {
        return nested([this] {
            node_ptr first = disjunction();
            if (accept("?:")) return make_elvis(std::move(first), conditional());
            if (!accept("?")) return first;
            node_ptr if_true = conditional();
            expect(":");
            return make_choice(std::move(first), std::move(if_true), conditional());
        });
    }

    node_ptr disjunction() {
        node_ptr left = conjunction();
        while (accept("||") || accept("or")) left = shallow(make_or(std::move(left), conjunction()));
        return left;
    }

    node_ptr conjunction() {
        node_ptr left = relation();
        while (accept("&&") || accept("and")) left = shallow(make_and(std::move(left), relation()));
        return left;
    }

    node_ptr relation() {
        node_ptr left = sum();
        const std::optional<binary> found = accept_one_of(relations);
        return found ? make_binary(*found, std::move(left), sum()) : std::move(left);
    }

    node_ptr sum() { return chain(sums, &parser::product); }
    node_ptr product() { return chain(products, &parser::power); }

    node_ptr chain(std::span<const spelling> operators, node_ptr (parser::*tighter)()) {
        node_ptr left = (this->*tighter)();
        while (const std::optional<binary> found = accept_one_of(operators)) {
            left = shallow(make_binary(*found, std::move(left), (this->*tighter)()));
        }
        return left;
    }

    node_ptr power() {
        node_ptr base = prefixed();
        return accept("^") ? make_binary(binary::power, std::move(base), prefixed()) : std::move(base);
    }

    node_ptr prefixed() {
        const auto operand = [this] { return nested([this] { return prefixed(); }); };
        if (accept("!") || accept("not")) return make_unary(unary::not_, operand());
        if (accept("-")) return make_unary(unary::minus, operand());
        if (accept("+")) return make_unary(unary::plus, operand());
        node_ptr target = primary();
        while (next_.is(".") || next_.is("?.") || next_.is("[")) target = shallow(step(std::move(target)));
        return target;
    }

    node_ptr step(node_ptr target) {
        if (accept("[")) return index(std::move(target));
        return member(std::move(target), take().is("?.") ? navigation::safe : navigation::plain);
    }

    node_ptr index(node_ptr target) {
        const token first = next_;
        const bool is_bare = first.kind == token::sort::name && !word_literal() && following().is("]");
        const scope outer = std::exchange(scope_, {scope_.has_element, false});
        node_ptr key = conditional();
        scope_ = outer;
        expect("]");
        return make_index(std::move(target), std::move(key),
                          is_bare ? make_literal(java_.string(first.text)) : nullptr);
    }

    node_ptr member(node_ptr target, navigation how) {
        if (const std::optional<scan> kind = scan_ahead()) {
            take();
            const scope outer = std::exchange(scope_, {true, true});
            node_ptr body = conditional();
            scope_ = outer;
            expect("]");
            return make_scan(java_, *kind, std::move(target), std::move(body), how);
        }
        std::string member_name = name();
        if (!accept("(")) return make_property(std::move(target), std::move(member_name), how);
        const scope outer = std::exchange(scope_, {scope_.has_element, scope_.has_element});
        node_list arguments = list_until(")");
        scope_ = outer;
        return make_call(std::move(target), std::move(member_name), std::move(arguments), how);
    }

    node_ptr primary() {
        if (std::optional<value> constant = literal()) {
            take();
            return make_literal(std::move(*constant));
        }
        if (accept("(")) {
            node_ptr inner = conditional();
            expect(")");
            return inner;
        }
        if (accept("{")) return make_list(java_, list_until("}"));
        if (accept("#")) return variable();
        if (accept("[")) return index(this_object());
        if (next_.text == "T" && following().is("(")) return type_reference();
        if (next_.is("new") && following().kind == token::sort::name) return construction();
        if (next_.kind != token::sort::name && !scan_ahead()) expected("a value");
        return member(this_object(), navigation::plain);
    }

    node_ptr variable() {
        const std::size_t start = next_.offset;
        const std::string variable_name = name();
        if (accept("(")) return function_call(variable_name, start);
        if (variable_name == "this") return this_object();
        return variable_name == "root" ? make_root() : make_variable(java_, variable_name);
    }

    node_ptr function_call(const std::string& function_name, std::size_t start) {
        const auto found = functions_.find(function_name);
        if (found == functions_.end()) lexer_.fail("the host has defined no function #" + function_name, start);
        node_list arguments = list_until(")");
        try {
            return found->second(std::move(arguments));
        } catch (const std::invalid_argument& misuse) {
            lexer_.fail(misuse.what(), start);
        }
    }

    node_ptr type_reference() {
        if (!java_.allowed().types) fail("T() is refused: the host has not allowed types");
        take();
        expect("(");
        std::string type_name = qualified_name();
        for (; accept("["); expect("]")) type_name += "[]";
        expect(")");
        return make_type_reference(std::move(type_name));
    }

    node_ptr construction() {
        if (!java_.allowed().construction) fail("new is refused: the host has not allowed construction");
        take();
        std::string type_name = qualified_name();
        if (next_.is("[")) fail("array construction is not supported");
        expect("(");
        return make_construction(std::move(type_name), list_until(")"));
    }

    node_list list_until(std::string_view closing) {
        node_list items;
        if (accept(closing)) return items;
        do {
            if (!next_.is(":")) items.push_back(conditional());
            if (next_.is(":")) closing == "}" ? fail("an inline map is not supported") : expected("',' or ')'");
        } while (accept(","));
        expect(closing);
        return items;
    }

    node_ptr this_object() const { return scope_.this_is_element ? make_element() : make_root(); }

    std::optional<value> literal() const {
        switch (next_.kind) {
        case token::sort::string: return java_.string(next_.unquoted());
        case token::sort::whole_number: return has_suffix("lL") ? whole<std::int64_t>() : whole<std::int32_t>();
        case token::sort::real_number: return has_suffix("fF") ? real<float>() : real<double>();
        default: return word_literal();
        }
    }

    std::optional<value> word_literal() const {
        if (next_.is("true") || next_.is("false")) return value{next_.is("true")};
        return next_.is("null") ? std::optional{value{}} : std::nullopt;
    }

    bool has_suffix(std::string_view letters) const { return letters.find(next_.text.back()) != letters.npos; }

    template <class Number>
    value whole() const {
        const bool is_hex = next_.text.starts_with("0x") || next_.text.starts_with("0X");
        return number<Number>(next_.text.substr(is_hex ? 2 : 0), has_suffix("lL"), is_hex ? 16 : 10);
    }

    template <class Number>
    value real() const {
        return number<Number>(next_.text, has_suffix("fFdD"), std::chars_format::general);
    }

    template <class Number>
    value number(std::string_view digits, bool ends_in_suffix, auto format) const {
        const char* const end = digits.data() + digits.size() - (ends_in_suffix ? 1 : 0);
        Number parsed{};
        const auto [stop, problem] = std::from_chars(digits.data(), end, parsed, format);
        if (problem == std::errc::result_out_of_range) fail("the number is out of its type's range");
        if (problem != std::errc{} || stop != end) fail("the number is malformed");
        return parsed;
    }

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
    node_ptr nested(vmkit::function_ref<node_ptr()> parse) {
        if (++depth_ > max_depth) too_deep();
        node_ptr parsed = shallow(parse());
        --depth_;
        return parsed;
    }

    /// Chains deepen the tree with no recursion here, but evaluating them recurses.
    node_ptr shallow(node_ptr tree) const {
        if (tree->height() > max_depth) too_deep();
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
        if (!accept(symbol)) expected(concat("'", symbol, "'"));
    }

    [[noreturn]] void expected(std::string_view wanted) const {
        for (const auto& [symbol, feature] : left_out) {
            if (next_.is(symbol)) fail(concat(feature, " is not supported"));
        }
        if (next_.kind == token::sort::end) fail(concat("expected ", wanted, " but found the end"));
        fail(concat("expected ", wanted, " but found '", next_.text, "'"));
    }

    [[noreturn]] void too_deep() const { fail(concat("the expression is more than ", max_depth, " levels deep")); }
    [[noreturn]] void fail(const std::string& problem) const { lexer_.fail(problem, next_.offset); }

    lexer lexer_;
    const library& java_;
    const function_table& functions_;
    token next_;
    scope scope_;
    unsigned depth_ = 0;
};

}  // namespace

node_ptr parse_expression(std::string_view source, const library& java, const function_table& functions) {
    return parser{source, java, functions}.whole_expression();
}

node_ptr parse_template(std::string_view source, const library& java, const function_table& functions) {
    return parser{source, java, functions}.whole_template();
}

}  // namespace expr
