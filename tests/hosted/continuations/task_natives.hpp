#pragma once

/// Gives Task.java its native methods. The calling thread is attached.
void bind_task_natives();
