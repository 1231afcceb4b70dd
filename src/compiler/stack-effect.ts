// How much each instruction grows or shrinks the value stack.

import { FormatFlag, Op } from "./opcodes.ts";

/** The change in depth, on the jumping edge if `jump`. Undefined for a number that is no opcode. */
export function stackEffect(op: Op, arg: number, jump: boolean): number | undefined {
  switch (op) {
    case Op.PUSH_NULL:
    case Op.GET_LEN:
    case Op.MATCH_MAPPING:
    case Op.MATCH_SEQUENCE:
    case Op.MATCH_KEYS:
    case Op.PUSH_EXC_INFO:
    case Op.WITH_EXCEPT_START:
    case Op.GET_ANEXT:
    case Op.BEFORE_ASYNC_WITH:
    case Op.BEFORE_WITH:
    case Op.LOAD_BUILD_CLASS:
    case Op.LOAD_ASSERTION_ERROR:
    case Op.LOAD_LOCALS:
    case Op.FOR_ITER:
    case Op.LOAD_CONST:
    case Op.LOAD_NAME:
    case Op.IMPORT_FROM:
    case Op.COPY:
    case Op.LOAD_FAST:
    case Op.LOAD_FAST_CHECK:
    case Op.LOAD_CLOSURE:
    case Op.LOAD_DEREF:
    case Op.LOAD_FAST_AND_CLEAR:
    case Op.LOAD_METHOD:
      return 1;
    case Op.CACHE:
    case Op.NOP:
    case Op.UNARY_NEGATIVE:
    case Op.UNARY_NOT:
    case Op.UNARY_INVERT:
    case Op.RESERVED:
    case Op.CHECK_EXC_MATCH:
    case Op.CHECK_EG_MATCH:
    case Op.GET_AITER:
    case Op.GET_ITER:
    case Op.GET_YIELD_FROM_ITER:
    case Op.RETURN_GENERATOR:
    case Op.SETUP_ANNOTATIONS:
    case Op.DELETE_NAME:
    case Op.DELETE_GLOBAL:
    case Op.SWAP:
    case Op.JUMP_FORWARD:
    case Op.RETURN_CONST:
    case Op.SEND:
    case Op.DELETE_FAST:
    case Op.GET_AWAITABLE:
    case Op.JUMP_BACKWARD_NO_INTERRUPT:
    case Op.MAKE_CELL:
    case Op.DELETE_DEREF:
    case Op.JUMP_BACKWARD:
    case Op.EXTENDED_ARG:
    case Op.COPY_FREE_VARS:
    case Op.YIELD_VALUE:
    case Op.RESUME:
    case Op.KW_NAMES:
    case Op.CALL_INTRINSIC_1:
    case Op.LOAD_FROM_DICT_OR_GLOBALS:
    case Op.LOAD_FROM_DICT_OR_DEREF:
    case Op.POP_BLOCK:
    case Op.JUMP:
    case Op.JUMP_NO_INTERRUPT:
      return 0;
    case Op.POP_TOP:
    case Op.INTERPRETER_EXIT:
    case Op.END_SEND:
    case Op.BINARY_SUBSCR:
    case Op.CLEANUP_THROW:
    case Op.RETURN_VALUE:
    case Op.POP_EXCEPT:
    case Op.STORE_NAME:
    case Op.DELETE_ATTR:
    case Op.STORE_GLOBAL:
    case Op.COMPARE_OP:
    case Op.IMPORT_NAME:
    case Op.POP_JUMP_IF_FALSE:
    case Op.POP_JUMP_IF_TRUE:
    case Op.IS_OP:
    case Op.CONTAINS_OP:
    case Op.RERAISE:
    case Op.BINARY_OP:
    case Op.STORE_FAST:
    case Op.POP_JUMP_IF_NOT_NONE:
    case Op.POP_JUMP_IF_NONE:
    case Op.STORE_DEREF:
    case Op.LIST_APPEND:
    case Op.SET_ADD:
    case Op.LIST_EXTEND:
    case Op.SET_UPDATE:
    case Op.DICT_MERGE:
    case Op.DICT_UPDATE:
    case Op.CALL_INTRINSIC_2:
    case Op.LOAD_SUPER_METHOD:
    case Op.LOAD_ZERO_SUPER_METHOD:
    case Op.LOAD_ZERO_SUPER_ATTR:
    case Op.STORE_FAST_MAYBE_NULL:
      return -1;
    case Op.END_FOR:
    case Op.BINARY_SLICE:
    case Op.END_ASYNC_FOR:
    case Op.DELETE_SUBSCR:
    case Op.STORE_ATTR:
    case Op.MAP_ADD:
    case Op.MATCH_CLASS:
      return -2;
    case Op.STORE_SUBSCR:
      return -3;
    case Op.STORE_SLICE:
      return -4;
    case Op.UNPACK_SEQUENCE:
      return arg - 1;
    case Op.UNPACK_EX:
      return (arg & 0xff) + (arg >> 8);
    case Op.BUILD_TUPLE:
    case Op.BUILD_LIST:
    case Op.BUILD_SET:
    case Op.BUILD_STRING:
      return 1 - arg;
    case Op.BUILD_MAP:
      return 1 - 2 * arg;
    case Op.LOAD_ATTR:
      return arg & 1;
    case Op.LOAD_GLOBAL:
      return 1 + (arg & 1);
    case Op.RAISE_VARARGS:
    case Op.BUILD_CONST_KEY_MAP:
      return 0 - arg;
    case Op.MAKE_FUNCTION:
      return 0 - (arg & 1) - ((arg >> 1) & 1) - ((arg >> 2) & 1) - ((arg >> 3) & 1);
    case Op.BUILD_SLICE:
      return arg === 3 ? -2 : -1;
    case Op.LOAD_SUPER_ATTR:
      return (arg & 1) - 2;
    case Op.CALL_FUNCTION_EX:
      return -2 - (arg & 1);
    case Op.FORMAT_VALUE:
      return arg & FormatFlag.HAS_SPEC ? -1 : 0;
    case Op.CALL:
      return -1 - arg;
    case Op.SETUP_FINALLY:
    case Op.SETUP_WITH:
      return jump ? 1 : 0;
    case Op.SETUP_CLEANUP:
      return jump ? 2 : 0;
    default:
      return undefined;
  }
}
