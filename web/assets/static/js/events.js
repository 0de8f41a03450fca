// postForEvents posts a form and yields the server-sent events of the reply, which EventSource cannot do.
export async function* postForEvents(url, body, signal) {
  const response = await fetch(url, { method: "POST", body, signal, headers: { Accept: "text/event-stream" } });
  if (!response.ok) {
    yield { name: "error", data: await response.json() };
    return;
  }
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let pending = "";
  for (let read = await reader.read(); !read.done; read = await reader.read()) {
    const blocks = (pending + read.value).split("\n\n");
    pending = blocks.pop();
    for (const block of blocks) {
      const [, name, data] = block.match(/^event: ?(\w+)\ndata: ?(.*)$/s);
      yield { name, data: JSON.parse(data) };
    }
  }
}
