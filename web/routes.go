package web

import (
	"net/http"

	"github.com/gin-gonic/gin"

	"rigor/internal/document"
	"rigor/rig"
	"rigor/stat"
)

// anyone is the role of a route that holds nothing of any user's.
const anyone stat.Role = ""

// The most that a request's body may hold. Escapes in JSON or a form can triple a text's size.
const (
	noBody       = 0
	smallBody    = 64 << 10
	textBody     = 3*rig.MaxTextBytes + smallBody
	documentBody = max(textBody, document.MaxBytes+smallBody)
)

type route struct {
	method, path string
	role         stat.Role
	maxBody      int64
	mount        func(route)
}

// routes is every route, with the least role that may use it.
func (s *server) routes() []route {
	const get, post, put, remove = http.MethodGet, http.MethodPost, http.MethodPut, http.MethodDelete
	const user, admin = stat.RoleUser, stat.RoleAdmin
	return []route{
		{get, "/", user, noBody, s.handler(s.homePage)},
		{post, "/check", user, documentBody, s.handler(s.checkForm)},
		{post, "/ask", user, documentBody, s.handler(s.askForm)},
		{get, "/reports/:id", user, noBody, s.handler(s.reportPage)},
		{post, "/reports/:id/figures/:number", user, smallBody, s.handler(s.correctForm)},
		{post, "/reports/:id/figures/:number/settle", user, smallBody, s.handler(s.settleForm)},
		{post, "/reports/:id/replay", user, smallBody, s.handler(s.replayForm)},
		{post, "/reports/:id/compare", user, smallBody, s.handler(s.compareForm)},
		{get, "/compare", user, noBody, s.handler(s.comparePage)},
		{post, "/reports/:id/delete", user, smallBody, s.handler(s.deleteForm)},
		{get, "/history", user, noBody, s.handler(s.historyPage)},
		{get, "/explore", user, noBody, s.handler(s.explorePage)},
		{get, "/explore.csv", user, noBody, s.handler(s.exploreCSV)},
		{get, "/about", user, noBody, s.handler(s.aboutPage)},

		{post, "/api/v1/ask", user, smallBody, operation(s, "Answer a question and check its figures", s.ask, s.describeStream)},
		{post, "/api/v1/check", user, documentBody, operation(s, "Check a text or a document", s.check, s.acceptUploads)},
		{post, "/api/v1/query", user, smallBody, operation(s, "Look up the figures that answer a question", s.query)},
		{post, "/api/v1/map", user, smallBody, operation(s, "Read a question without fetching figures", s.mapQuestion)},
		{get, "/api/v1/reports", user, noBody, operation(s, "List reports", s.listReports)},
		{get, "/api/v1/reports/:id", user, noBody, operation(s, "Get a report", s.getReport)},
		{remove, "/api/v1/reports/:id", user, noBody, operation(s, "Delete a report", s.deleteReport)},
		{post, "/api/v1/reports/:id/claims/:claim/correct", user, smallBody, operation(s, "Correct the match of a claim", s.correct)},
		{post, "/api/v1/reports/:id/claims/:claim/settle", user, smallBody, operation(s, "Settle an unverified claim", s.settle)},
		{post, "/api/v1/reports/:id/replay", user, smallBody, operation(s, "Replay a report", s.replay)},
		{get, "/api/v1/reports/:id/export", user, noBody, operation(s, "Export a report", s.exportReport, describeExport)},
		{get, "/api/v1/activity", user, noBody, operation(s, "List downloads under way", s.activity)},

		{get, "/data", admin, noBody, s.handler(s.dataPage)},
		{post, "/data/sync", admin, smallBody, s.dataForm("sync", s.syncForm)},
		{post, "/data/upload", admin, uploadBody, s.dataForm("upload", s.uploadForm)},
		{post, "/data/datasets/:id/remove", admin, smallBody, s.dataForm("page", s.removeDatasetForm)},
		{post, "/data/key", admin, smallBody, s.dataForm("key", s.saveKeyForm)},
		{post, "/data/key/remove", admin, smallBody, s.dataForm("key", s.removeKeyForm)},
		{post, "/data/jobs/:id/cancel", admin, smallBody, s.dataForm("page", s.cancelJobForm)},

		{get, "/api/v1/data", admin, noBody, operation(s, "Describe the data in use", s.inventory)},
		{get, "/api/v1/data/variables", admin, noBody, operation(s, "Search the variables", s.listVariables)},
		{post, "/api/v1/data/sync", admin, smallBody, operation(s, "Start a sync", s.sync, queued)},
		{post, "/api/v1/data/datasets", admin, uploadBody, s.uploadOperation},
		{remove, "/api/v1/data/datasets/:id", admin, noBody, operation(s, "Remove a dataset", s.removeDataset)},
		{put, "/api/v1/data/key", admin, smallBody, operation(s, "Check and save a Data Commons key", s.saveKey)},
		{remove, "/api/v1/data/key", admin, noBody, operation(s, "Remove the saved key", s.removeKey)},
		{get, "/api/v1/jobs", admin, noBody, operation(s, "List jobs", s.listJobs)},
		{get, "/api/v1/jobs/:id", admin, noBody, operation(s, "Get a job", s.getJob)},
		{post, "/api/v1/jobs/:id/cancel", admin, smallBody, operation(s, "Cancel a job", s.cancelJob)},
		{post, "/api/v1/eval/answers", admin, textBody, operation(s, "Start an evaluation of answers", s.evalAnswers, queued)},
		{get, "/api/v1/eval/answers/:id", admin, noBody, operation(s, "Get a finished evaluation", s.getAnswersRun)},

		{get, "/healthz", anyone, noBody, operation(s, "Say that the server is ready", s.health)},
		{http.MethodHead, "/healthz", anyone, noBody, s.handler(func(*gin.Context) error { return nil })},
		{get, "/metrics", admin, noBody, s.handler(s.metrics.serve)},
		{get, "/openapi.json", anyone, noBody, s.handler(s.openAPI())},
		{get, "/assets/:version/*name", anyone, noBody, s.handler(serveAsset)},
	}
}

// handler mounts a plain gin handler, whose error becomes a problem. What answers GET also answers HEAD.
func (s *server) handler(handle func(*gin.Context) error) func(route) {
	return func(r route) {
		methods := []string{r.method}
		if r.method == http.MethodGet {
			methods = append(methods, http.MethodHead)
		}
		s.router.Match(methods, r.path, func(c *gin.Context) {
			if !s.admit(c, r) {
				return
			}
			if err := handle(c); err != nil {
				s.fail(c, err)
			}
		})
	}
}
