# The VM on which `choose` counts. It is built only on request.
vmkit_add_jvm(counting counting.cpp)
set_target_properties(counting PROPERTIES EXCLUDE_FROM_ALL ON)
