#pragma once

#include <algorithm>

#include <vmkit/runtime/options.hpp>

namespace vmkit::jdk::management {

/// The JDK's agent, which serves the beans to JMX clients.
constexpr std::string_view jmx_agent_module = "jdk.management.agent";
constexpr std::string_view jmx_agent_class = "jdk/internal/agent/Agent";

/// Any of the agent's properties starts it with the VM.
inline bool wants_jmx_agent(const options& settings) {
    return std::any_of(settings.properties.begin(), settings.properties.end(),
                       [](const system_property& property) { return property.key.starts_with("com.sun.management"); });
}

}  // namespace vmkit::jdk::management
