#pragma once

#include <algorithm>
#include <cstring>

#include <vmkit/embed/core/capture_survey.hpp>
#include <vmkit/support/config.hpp>

namespace vmkit::embed {

VMKIT_DECL capture_survey::capture_survey(std::vector<address>& found, address source, address_range target)
    : found_{found},
      source_{source},
      target_{target},
      words_before_(target.size() / sizeof(address)),
      outer_{current_} {
    for (std::size_t index = 0; index != words_before_.size(); ++index) {
        words_before_[index] = word_at(source + index * sizeof(address));
    }
    found.reserve(words_before_.size());
    current_ = this;
}

VMKIT_DECL capture_survey::~capture_survey() {
    current_ = outer_;
    for (std::size_t index = 0; index != words_before_.size(); ++index) {
        const std::size_t offset = index * sizeof(address);
        const address before = words_before_[index];
        if (before != 0 && word_at(source_ + offset) == 0 && word_at(target_.begin + offset) == before) {
            add(target_.begin + offset);
        }
    }
}

VMKIT_DECL address capture_survey::word_at(address place) {
    address word = 0;
    std::memcpy(&word, pointer_at<void>(place), sizeof(word));
    return word;
}

VMKIT_DECL void capture_survey::add(address place) noexcept {
    if (target_.contains(place) && std::ranges::find(found_, place) == found_.end()) found_.push_back(place);
}

}  // namespace vmkit::embed
