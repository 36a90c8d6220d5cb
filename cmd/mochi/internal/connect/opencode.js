// Written by "mochi hook opencode --install", which also replaces it.
// It turns the events of opencode 1.19.5 into hook events like those of Claude Code.
import { spawnSync } from "node:child_process"

export const Mochi = async ({ directory }) => {
  const parents = new Map(), endings = new Map(), typed = new Set(), busy = new Set()
  const root = id => parents.has(id) ? root(parents.get(id)) : id

  // Waiting for the hook keeps the events in order, and "opencode run" cannot exit before the last one.
  const tell = (name, id, more) => spawnSync("/bin/sh", ["-c", "exec " + COMMAND], {
    input: JSON.stringify({
      hook_event_name: name, session_id: root(id), agent_id: parents.has(id) ? id : "", cwd: directory, ...more,
    }),
  })

  const goOn = id => {
    endings.delete(id) // it has recovered, as from a full context
    if (busy.has(id)) return
    busy.add(id)
    tell("UserPromptSubmit", id, { source: typed.delete(id) ? "user" : "opencode" })
  }

  const stop = id => {
    if (!busy.delete(id)) return
    const ending = endings.get(id) ?? "Stop"
    const others = [...busy].filter(other => root(other) === root(id))
    if (!parents.has(id)) tell(ending, id, { background_tasks: others.map(() => ({ type: "subagent" })) })
    else if (ending === "Interrupt" && others.length === 0) tell(ending, root(id))
    else tell("SubagentStop", id)
  }

  return {
    "chat.message": async ({ sessionID }, { parts }) => {
      if (parts.some(part => !part.synthetic)) typed.add(sessionID)
    },
    event: async ({ event: { type, properties: p } }) => {
      switch (type) {
        case "session.created":
        case "session.updated":
          if (p.info.parentID) parents.set(p.info.id, p.info.parentID)
          break
        case "session.status":
          if (p.status.type === "idle") stop(p.sessionID)
          else goOn(p.sessionID)
          break
        case "session.error":
          endings.set(p.sessionID, p.error?.name === "MessageAbortedError" ? "Interrupt" : "StopFailure")
          break
        case "permission.asked":
        case "question.asked":
          tell("PermissionRequest", p.sessionID, { tool_use_id: p.id })
          break
        case "permission.replied":
        case "question.replied":
        case "question.rejected":
          if (p.reply === "reject" || type === "question.rejected") endings.set(p.sessionID, "Interrupt")
          tell("PostToolUse", p.sessionID, { tool_use_id: p.requestID })
      }
    },
  }
}
