// Comms: channels of custom messages between Python and a front end, as the `comm` package offers them.

import { PyBytes } from "../core/bytes.ts";
import type { PyDict } from "../core/dict.ts";
import { instantiate } from "../core/instantiate.ts";
import { PyList } from "../core/list.ts";
import { PyObject, type Value } from "../core/object.ts";
import { None, unlessNone } from "../core/singletons.ts";
import { str } from "../core/str.ts";
import { staticType, TypeFlag } from "../core/type.ts";
import { call1, call2, callWithDict } from "../protocols/call.ts";
import { itemsOf } from "../protocols/iteration.ts";
import { setItem } from "../protocols/sequence.ts";
import { defineModule } from "../types/define/module.ts";
import { defineType } from "../types/define/type.ts";
import { publish } from "./frontend.ts";
import { newId } from "./ids.ts";
import { base64Of, fromJson, toJsonObject } from "./json.ts";
import type { JsonObject, SessionRequest } from "./thread/protocol.ts";

class Comm extends PyObject {
  id = "";
  target = "";
  onMessage: Value | undefined = undefined;
  onClose: Value | undefined = undefined;

  publish(type: string, data?: PyDict, metadata?: PyDict, buffers: Value = None): void {
    const target: JsonObject = type === "comm_open" ? { target_name: this.target } : {};
    publish({
      type,
      content: { comm_id: this.id, ...target, data: toJsonObject(data) },
      metadata: toJsonObject(metadata),
      buffers: buffers === None ? [] : itemsOf(buffers).map(base64Of),
    });
  }

  close(data?: PyDict, metadata?: PyDict, buffers?: Value): void {
    if (commManager.open.delete(this.id)) this.publish("comm_close", data, metadata, buffers);
  }
}

class CommManager extends PyObject {
  readonly open = new Map<string, Comm>();
  readonly targets = new Map<string, Value>();
}

const commType = staticType("comm.Comm", Comm, { flags: TypeFlag.BASETYPE, hasDict: true });
const commManagerType = staticType("comm.CommManager", CommManager);

export const commManager = new CommManager();

function messageOf({ type, content, buffers }: SessionRequest): Value {
  const message = fromJson({ msg_type: type, content: content as JsonObject, metadata: {} });
  setItem(message, "buffers", new PyList(buffers.map((bytes) => new PyBytes(bytes))));
  return message;
}

/** A comm whose target is unknown, or fails, is closed again at once. */
export function openComm(request: SessionRequest<"comm_open">): void {
  const comm = Object.assign(new Comm(), {
    id: request.content.comm_id,
    target: request.content.target_name,
  });
  commManager.open.set(comm.id, comm);
  const target = commManager.targets.get(comm.target);
  try {
    if (target === undefined) comm.close();
    else call2(target, comm, messageOf(request));
  } catch (thrown) {
    comm.close();
    throw thrown;
  }
}

export function deliverToComm(request: SessionRequest<"comm_msg" | "comm_close">): void {
  const comm = commManager.open.get(request.content.comm_id);
  const isClosing = request.type === "comm_close";
  if (isClosing) commManager.open.delete(request.content.comm_id);
  const callback = isClosing ? comm?.onClose : comm?.onMessage;
  if (callback !== undefined) call1(callback, messageOf(request));
}

export function openComms(target: unknown): JsonObject {
  const comms = [...commManager.open.values()].filter((comm) => !target || comm.target === target);
  return Object.fromEntries(comms.map((comm) => [comm.id, { target_name: comm.target }]));
}

defineType(commType, (t) => {
  t.doc("One end of a channel to the front end. Making it opens the channel.");
  t.slots({ tp_new: (type) => instantiate(type, Comm) });
  t.onInit(
    "Comm(target_name: str = 'comm', data: dict? = None, metadata: dict? = None, buffers=None, comm_id: str? = None)",
    (self, target, data, metadata, buffers, id) => {
      Object.assign(self, { id: id ?? newId(), target });
      self.publish("comm_open", data, metadata, buffers);
      commManager.open.set(self.id, self);
    },
  );
  t.getset("comm_id", (self) => str(self.id));
  t.getset("target_name", (self) => str(self.target));
  t.method(
    "send(data: dict? = None, metadata: dict? = None, buffers=None)",
    "Send a message.",
    (self, ...message) => self.publish("comm_msg", ...message),
  );
  t.method(
    "close(data: dict? = None, metadata: dict? = None, buffers=None)",
    "Close the channel.",
    (self, ...message) => self.close(...message),
  );
  t.method("on_msg(callback)", "Call callback(message) for each message.", (self, callback) => {
    self.onMessage = unlessNone(callback);
  });
  t.method("on_close(callback)", "Call callback(message) when the front end closes.", (self, callback) => {
    self.onClose = unlessNone(callback);
  });
});

defineType(commManagerType, (t) => {
  t.method(
    "register_target(target_name: str, f)",
    "Call f(comm, message) when a front end opens one.",
    (self, name, f) => {
      self.targets.set(name, f);
    },
  );
  t.method(
    "unregister_target(target_name: str, f=None)",
    "Stop accepting comms for a target.",
    (self, name) => {
      self.targets.delete(name);
    },
  );
  t.method(
    "get_comm(comm_id: str)",
    "The open comm with this id, or None.",
    (self, id) => self.open.get(id) ?? None,
  );
});

defineModule("comm", "Channels of custom messages to a Jupyter front end.", (m) => {
  m.types(commType);
  m.function("create_comm(*args, **kwargs)", "Open a Comm.", (args, kwargs) =>
    callWithDict(commType, args, kwargs),
  );
  m.function("get_comm_manager()", "The registry of comms and their targets.", () => commManager);
});
