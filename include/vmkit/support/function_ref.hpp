#pragma once

#include <concepts>
#include <type_traits>
#include <utility>

namespace vmkit {

template <class Signature>
class function_ref;

/// A callback parameter that does not own its callable, and so never allocates.
template <class Result, class... Arguments>
class function_ref<Result(Arguments...)> {
public:
    template <class Callable>
        requires(!std::same_as<Callable, function_ref> && std::invocable<const Callable&, Arguments...>)
    function_ref(const Callable& callable)
        : callable_{&callable}, call_{[](const void* erased, Arguments... arguments) -> Result {
              return (*static_cast<const Callable*>(erased))(std::forward<Arguments>(arguments)...);
          }} {}

    Result operator()(Arguments... arguments) const { return call_(callable_, std::forward<Arguments>(arguments)...); }

private:
    const void* callable_;
    Result (*call_)(const void*, Arguments...);
};

}  // namespace vmkit
