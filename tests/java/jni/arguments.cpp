// The natives of jni.Arguments: what reaches native code, and what comes back.

#include "show.hpp"

namespace jni_tests {
extern "C" {

JNIEXPORT jdouble Java_jni_Arguments_mixed(JNIEnv* env, jobject self, jboolean a, jfloat b, jbyte c, jdouble d, jchar e,
                                           jobject f, jshort g, jfloat h, jint i, jdouble j, jlong k, jfloat l,
                                           jobject m, jdouble n, jbyte o, jfloat p, jdouble q, jfloat r, jshort s,
                                           jdouble t, jobject u, jlong v) {
    collect(env);
    show{"integers", a, c, e, g, i, k, o, s, v};
    show{"floating", b, d, h, j, l, n, p, q, r, t};
    show{"references", describe(env, self), describe(env, f), m == nullptr, describe(env, u)};
    return d + t;
}

#define CONVERT(Name, Type, descriptor) \
    JNIEXPORT Type Java_jni_Arguments_to##Name(JNIEnv*, jclass, jlong value) { return static_cast<Type>(value); }
FOR_EACH_PRIMITIVE(CONVERT)

JNIEXPORT jobject Java_jni_Arguments_receiver(JNIEnv*, jclass own) { return own; }

}  // extern "C"
}  // namespace jni_tests
