// A deployed stage on stand-ins: the stack's resources on moto, and its built bundles under Lambda's runtime client,
// each with the environment that the stack gave it and behind a gate that holds it to its role.

import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer, request as forward } from "node:http";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { DeleteMessageCommand, GetQueueUrlCommand, ReceiveMessageCommand } from "@aws-sdk/client-sqs";
import { createApp, deploy } from "../../stack/harness/deploy.ts";
import { allows, rightsFor } from "../../stack/harness/iam.ts";
import { ACCOUNT } from "../../stack/harness/mocks.ts";
import { awsEnv, engines, uniqueName } from "../../support/engines.ts";
import { startAthena } from "./athena.ts";
import { startLambda } from "./lambda.ts";
import { provision, sqs } from "./provision.ts";
import { runOnTrino } from "./trino.ts";

/** `args` are the stack's, with `tables` in place of a config. */
export async function deployStage({ tables, ...args }) {
  const [name, root] = [uniqueName(), await createApp()];
  const config = { database: uniqueName(), tables };
  const cleanup = new DisposableStack();
  const serve = async (listener) => {
    const server = createServer(listener).listen(0, "127.0.0.1");
    cleanup.defer(() => server.close().closeAllConnections());
    await once(server, "listening");
    return `http://127.0.0.1:${server.address().port}`;
  };

  const url = await serve(functionUrl((event) => invoke("Ingest", event)));
  const run = async (landfall, args) => ({ database: (await landfall("Landfall", args)).database });
  const stack = await deploy(root, { run, input: { config, ...args }, app: name, stage: name, functionUrl: url });
  assert.ifError(stack.error);
  const { database } = stack.outputs;
  await provision(stack);

  /** Every right that a function has asked for: `{ caller, action, resource, allowed }`. */
  const calls = [];
  const running = new Map();
  async function start(caller: string) {
    const { state } = stack.one(`${caller}Function`);
    const endpoint = await serve(
      gate(stack.statements(stack.one(`${caller}Role`)), (call) => calls.push({ caller, ...call })),
    );
    const environment = { ...state.environment.variables, ...awsEnv, AWS_ENDPOINT_URL: endpoint };
    const lambda = await startLambda({
      ...state,
      environment,
      folder: join(root, ".sst/landfall", `Landfall${caller}`),
    });
    return cleanup.adopt(lambda, () => lambda.stop());
  }
  const lambda = (caller: string) => running.getOrInsertComputed(caller, start);
  const invoke = async (caller: string, event: unknown) => (await lambda(caller)).invoke(event);

  const queue = stack.one("Subscription").state.eventSourceArn;
  const { QueueUrl } = await sqs.send(new GetQueueUrlCommand({ QueueName: queue.split(":").at(-1) }));

  /** Does the subscription's work until the queue is empty. Gives the bodies of the messages that land failed. */
  async function drain(): Promise<string[]> {
    const failed = [];
    for (;;) {
      const { Messages: [message] = [] } = await sqs.send(
        new ReceiveMessageCommand({ QueueUrl, VisibilityTimeout: 3600 }),
      );
      if (!message) return failed;
      const record = {
        messageId: message.MessageId,
        body: message.Body,
        eventSource: "aws:sqs",
        eventSourceARN: queue,
      };
      const { batchItemFailures } = await invoke("Land", { Records: [record] });
      if (batchItemFailures.length > 0) failed.push(message.Body);
      else await sqs.send(new DeleteMessageCommand({ QueueUrl, ReceiptHandle: message.ReceiptHandle }));
    }
  }

  const workgroup = stack.one("Workgroup").state;
  const athena = await startAthena(engines.trino, {
    [workgroup.name]: { output: workgroup.configuration.resultConfiguration.outputLocation },
  });
  return {
    ...{ name, root, config, database, url, stack, calls, invoke, drain },
    lake: stack.one("LakeBucket").state.bucket,
    staging: stack.one("StagingBucket").state.bucket,
    /** For commands that take `--stage`. */
    env: { ...awsEnv, AWS_ENDPOINT_URL_ATHENA: athena.url },
    log: async (caller: string) => (await lambda(caller)).log(),
    rows: async (sql: string) => (await runOnTrino(engines.trino, sql, database)).rows,
    stop: () => cleanup.dispose(),
  };
}

/** Passes a function's requests on to moto, and refuses as AWS would those that its role does not allow. */
function gate(statements, onCall) {
  return async (request, response) => {
    const body = await buffer(request);
    const rights = rightsFor(request, body, ACCOUNT).map(([action, resource]) => ({
      action,
      resource,
      allowed: allows(statements, action, resource),
    }));
    rights.forEach(onCall);
    if (rights.some(({ allowed }) => !allowed)) return response.writeHead(403).end();
    const { method, headers } = request;
    // A connection of its own, since moto may close an idle one just as it is reused.
    const options = { method, headers: { ...headers, host: new URL(engines.moto).host }, agent: false };
    forward(engines.moto + request.url, options, (reply) =>
      reply.pipe(response.writeHead(reply.statusCode, reply.headers)),
    )
      .on("error", (error) => response.destroy(error))
      .end(body);
  };
}

/** Turns requests into payload format 2.0. Only a body that is labelled as text is passed as text. */
function functionUrl(invoke) {
  return async (request, response) => {
    const { pathname, search, searchParams } = new URL(request.url, "http://function");
    const isBase64Encoded = !/^(text\/|application\/json)/.test(request.headers["content-type"]);
    const event = {
      version: "2.0",
      rawPath: pathname,
      rawQueryString: search.slice(1),
      queryStringParameters: search ? Object.fromEntries(searchParams) : undefined,
      headers: request.headers,
      requestContext: { http: { method: request.method, path: pathname } },
      body: (await buffer(request)).toString(isBase64Encoded ? "base64" : "utf8"),
      isBase64Encoded,
    };
    const reply = await invoke(event).catch((error) => ({ statusCode: 502, body: error.message }));
    response.writeHead(reply.statusCode, reply.headers).end(reply.body);
  };
}
