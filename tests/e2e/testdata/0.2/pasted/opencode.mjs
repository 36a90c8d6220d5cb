export const Mochi = async ({ $ }) => {
  const open = new Set(), helpers = new Set()
  let told = Promise.resolve()
  const tell = (news, id) => told = told.then(() =>
    $`mochi work ${news} --key ${"opencode:" + id} --pid ${process.pid}`.quiet().nothrow())
  return { event: async ({ event: { type, properties: p } }) => {
    const id = p?.sessionID
    const end = news => open.delete(id) && tell(helpers.has(id) ? "clear" : news, id)
    if (type === "session.created" && p.info.parentID) helpers.add(p.info.id)
    else if (type === "session.status" && p.status.type === "idle") end("done")
    else if (type === "session.status" && !open.has(id)) open.add(id), tell("busy", id)
    else if (type === "session.error") end(p.error?.name === "MessageAbortedError" ? "clear" : "failed")
    else if (type === "permission.replied" && p.reply === "reject") end("clear")
    else if (/^(permission|question)\./.test(type) && open.has(id)) tell(type.endsWith(".asked") ? "waiting" : "busy", id)
  } }
}
