emitc.include <"stdint.h">
emitc.include "own.h"
emitc.global extern @far : i32
emitc.global static const @table : !emitc.array<2x2xi8> = dense<[[1, 2], [3, 4]]>
emitc.global @named : !emitc.opaque<"T"> = #emitc.opaque<"T()">
emitc.class @Box {
  emitc.field @size : f32 = 1.5 {a.b}
}
emitc.func @f(%a: i32, %b: i32, %c: i1, %i: index) -> i32 {
  %sum = expression %a, %b : (i32, i32) -> i32 {
    %0 = add %a, %b : (i32, i32) -> i32
    yield %0 : i32
  }
  %one = expression : () -> i32 {
    %0 = "emitc.constant"() {value = 1 : i32} : () -> i32
    yield %0 : i32
  }
  for %k = %i to %i step %i {
    for %j = %a to %b step %b : i32 {
      verbatim "// {}" args %j : i32
    } {a.b}
  }
  if %c {
    verbatim "1"
  } else {
    verbatim "2"
  }
  if %c {
  }
  switch %a : i32
  case 1 {
    verbatim "one"
    yield
  }
  case -2 {
    yield
  }
  default {
    verbatim "other"
  }
  do {
    verbatim "again"
  } while {
    %again = expression %a, %b : (i32, i32) -> i1 {
      %0 = cmp lt, %a, %b : (i32, i32) -> i1
      yield %0 : i1
    }
    yield %again : i1
  }
  return %sum : i32
}
