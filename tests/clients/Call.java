import java.util.List;
import java.util.stream.Collectors;
import org.openapitools.client.ApiClient;
import org.openapitools.client.ApiException;
import org.openapitools.client.api.DefaultApi;
import org.openapitools.client.api.DefaultApi.APICountRequest;
import org.openapitools.client.api.DefaultApi.APIMovesRequest;
import org.openapitools.client.api.DefaultApi.APIPositionRequest;
import org.openapitools.client.api.DefaultApi.APIVerifyRequest;
import org.openapitools.client.model.Move;
import org.openapitools.client.model.Problem;
import org.openapitools.client.model.ProposedMove;

/** Calls the server at the given URL through the generated client, and prints expected.txt. */
class Call {

  static final String STEP = "123456789012345678901234567890";

  static void print(Object... words) {
    System.out.println(
      List.of(words).stream().map(Object::toString).collect(Collectors.joining(" "))
    );
  }

  static void show(String label, Move move) {
    print(label, move.getStep(), move.getDisk(), move.getFrom(), move.getTo());
  }

  public static void main(String[] args) throws Exception {
    var client = new ApiClient();
    client.updateBaseUri(args[0]);
    var api = new DefaultApi(client);

    for (int n : List.of(3, 32, 64, 128)) {
      print("count", n, api.count(APICountRequest.newBuilder().n(n).build()).getTotalMoves());
    }

    var whole = api.moves(APIMovesRequest.newBuilder().n(3).build());
    whole.getMoves().forEach(move -> show("move", move));

    var window = api.moves(APIMovesRequest.newBuilder().n(100).offset(STEP).limit("2").build());
    window.getMoves().forEach(move -> show("window", move));

    var snapshot = api.position(APIPositionRequest.newBuilder().n(100).step(STEP).build());
    print("position", snapshot.getStep(), snapshot.getRemainingMoves());
    for (var stack : snapshot.getPosition()) {
      System.out.print("stack ");
      print(stack.toArray());
    }
    show("next", snapshot.getNextMove());

    var end = api.position(APIPositionRequest.newBuilder().n(3).step("7").build());
    print("next at the end", end.getNextMove() == null ? "absent" : "present");

    for (var second : List.of("C", "B")) {
      var list = List.of(
        new ProposedMove().from("A").to("B"),
        new ProposedMove().from("A").to(second).disk(2),
        new ProposedMove().from("B").to("C")
      );
      var report = api.verify(APIVerifyRequest.newBuilder().n(2).proposedMove(list).build());
      print("verdict", report.getVerdict(), report.getLegalMoves(), report.getFewestMoves());
      if (report.getFault() != null) {
        print("fault", report.getFault().getStep(), report.getFault().getReason());
      }
    }

    try {
      var list = List.of(new ProposedMove().from("X").to("Z"));
      api.verify(APIVerifyRequest.newBuilder().n(1).proposedMove(list).build());
    } catch (ApiException refusal) {
      var problem = client.getObjectMapper().readValue(refusal.getResponseBody(), Problem.class);
      print("refusal", problem.getStatus(), problem.getReason(), problem.getLines().get(0));
    }

    var fromZero = List.of(new ProposedMove().from("A").to("C").disk(0));
    var request = APIVerifyRequest.newBuilder().n(1)._list("last").proposedMove(fromZero);
    var report = api.verify(request.build());
    print("from 0", report.getVerdict(), report.getReading().getFirstDisk());

    try {
      api.moves(APIMovesRequest.newBuilder().n(64).build());
    } catch (ApiException refusal) {
      var problem = client.getObjectMapper().readValue(refusal.getResponseBody(), Problem.class);
      print("problem", problem.getStatus(), problem.getTitle(), problem.getMaxMoves());
    }
  }
}
